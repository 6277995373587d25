mod aioson;
mod client;
mod subagents;
