mod hidden_text;
mod masking;
mod secret;
mod support;
