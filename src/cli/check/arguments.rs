//! The options of `minewire check`.

use std::path::PathBuf;
use std::time::Duration;

use super::levels;
use crate::cli::options;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the engine's replies into the files, instead of comparing them. With --engine, they are that engine's replies
    #[arg(long, conflicts_with_all = ["suite", "only"])]
    pub update: bool,
    /// Check another engine, started with this command line
    #[arg(long, value_name = "CMD")]
    pub engine: Option<String>,
    /// Check that this bot or frontend sends each file's commands, when it is given the file's replies
    #[arg(long, value_name = "CMD", conflicts_with_all = ["engine", "suite", "only"])]
    pub bot: Option<String>,
    /// Run these levels of the built-in conformance suite, separated by commas
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = levels::level_parser())]
    pub suite: Vec<String>,
    /// With --suite: write the cases to DIR as transcripts, instead of running them
    #[arg(long, value_name = "DIR", requires = "suite", conflicts_with_all = ["engine", "paths", "json", "junit"])]
    pub export: Option<PathBuf>,
    /// Compare only these keys of each reply, separated by commas
    #[arg(long, value_name = "KEY", value_delimiter = ',', value_parser = levels::reply_key)]
    pub only: Vec<String>,
    /// How long the engine or bot under test may take to send one line
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    pub timeout: Duration,
    /// How many cases to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print the results as JSON
    #[arg(long, conflicts_with = "quiet")]
    pub json: bool,
    /// Also write the results to FILE, as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Print only the totals
    #[arg(long)]
    pub quiet: bool,
    /// Transcripts, or folders in which every .txt file is one
    #[arg(required_unless_present = "suite", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
