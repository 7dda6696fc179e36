//! From a source file to something that can be started, with the student's own tools.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use super::PASSWORD_VARIABLE;
use crate::model::{Language, Source, hex};

/// How to start the student's program.
pub(super) struct Launch {
    pub words: Vec<OsString>,
    /// For advice. `None` for a compiled program that could be in any.
    pub language: Option<Language>,
    /// What it was built from. It is cut short just past the most that can be handed in.
    pub source: Option<Source>,
    _built_in: Option<TemporaryFolder>,
}

struct TemporaryFolder(PathBuf);

impl Launch {
    pub(super) fn prepare(words: &[OsString]) -> Result<Self> {
        let file = Path::new(words.first().context("name a program")?);
        let language = file.extension().and_then(|extension| extension.to_str()?.parse().ok());
        // After `--`, even `./bot.py` is a program to start just as it is.
        let is_a_command = std::env::args_os().any(|word| word == "--");
        let Some(language) = language.filter(|_| !is_a_command) else {
            return Ok(Self {
                language: language_of_a_command(words),
                words: words.to_vec(),
                source: None,
                _built_in: None,
            });
        };
        ensure!(words.len() == 1, "give one source file, and put the options before it");
        let mut bytes = Vec::new();
        let read = File::open(file)
            .and_then(|open| open.take(Source::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", file.display()))?;

        let folder = TemporaryFolder::new()?;
        let words = build(language, file, &folder.0)?;
        Ok(Self {
            words,
            language: Some(language),
            source: Some(Source { language, bytes }),
            _built_in: Some(folder),
        })
    }
}

fn language_of_a_command(words: &[OsString]) -> Option<Language> {
    match Path::new(&words[0]).file_stem()?.to_str()? {
        "java" => Some(Language::Java),
        name if name == "py"
            || name.starts_with("python")
            || words[0].to_str()?.ends_with(".py") =>
        {
            Some(Language::Python)
        }
        _ => None,
    }
}

/// Returns the command that starts it.
fn build(language: Language, file: &Path, folder: &Path) -> Result<Vec<OsString>> {
    let program = folder.join("bot").with_extension(std::env::consts::EXE_EXTENSION);
    let natively = |compilers: &[&str]| {
        compile(
            Command::new(find(compilers, language)?)
                .arg("-O2")
                .arg(file)
                .arg("-o")
                .arg(&program)
                .arg("-lm"),
            file,
        )?;
        Ok(vec![program.clone().into()])
    };
    match language {
        Language::Cpp => natively(&["g++", "clang++", "c++"]),
        Language::C => natively(&["gcc", "clang", "cc"]),
        Language::Python => {
            Ok(vec![find(&["python3", "py", "python"], language)?.into(), "-u".into(), file.into()])
        }
        Language::Java => {
            compile(
                Command::new(find(&["javac"], language)?)
                    .args(["-encoding", "UTF-8", "-d"])
                    .arg(folder)
                    .arg(file),
                file,
            )?;
            Ok(vec![
                "java".into(),
                "-cp".into(),
                folder.into(),
                file.file_stem().unwrap_or_default().into(),
            ])
        }
    }
}

/// The first that works. On Windows `python3` may be there, and do nothing but point to the Store.
fn find<'a>(tools: &[&'a str], language: Language) -> Result<&'a str> {
    let flag = if language == Language::Java { "-version" } else { "--version" };
    let works = |tool: &&str| {
        Command::new(tool)
            .arg(flag)
            .stdin(Stdio::null())
            .output()
            .is_ok_and(|output| output.status.success())
    };
    tools.iter().copied().find(works).with_context(|| {
        format!(
            "{} is not installed, or is not on the PATH. Looked for: {}.\nInstall it, or build the program yourself and name it after --",
            language.title(),
            tools.join(", ")
        )
    })
}

/// The compiler speaks for itself. Standard output is kept for the result.
fn compile(compiler: &mut Command, file: &Path) -> Result<()> {
    let status = compiler
        .env_remove(PASSWORD_VARIABLE)
        .stdout(io::stderr())
        .status()
        .context("cannot start the compiler")?;
    if !status.success() {
        bail!("{} does not compile. Begin with the first of the errors above.", file.display());
    }
    Ok(())
}

impl TemporaryFolder {
    fn new() -> Result<Self> {
        let path =
            std::env::temp_dir().join(format!("gamehall-{}", hex(&rand::random::<[u8; 8]>())));
        create_private_folder(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path))
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A lab's machine may have one temporary folder for everyone.
#[cfg(unix)]
fn create_private_folder(path: &Path) -> io::Result<()> {
    std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700).create(path)
}

#[cfg(not(unix))]
fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}
