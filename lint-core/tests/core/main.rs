mod evidence;
mod frontmatter;
mod output;
mod released;
mod runner;
