//! Tests of the real binary, each with a home folder of its own.

mod bad_input;
mod baseline;
mod browser;
mod command;
mod config;
mod discovery;
mod formats;
mod hook;
mod output;
mod patch;
mod project;
mod properties;
mod snapshots;
mod support;
mod unread;
mod vanished;
