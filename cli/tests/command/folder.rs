//! A scratch folder to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn aotc(&self, line: &str) -> Ran {
        let output =
            Command::new(env!("CARGO_BIN_EXE_aotc")).args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeds(&self, line: &str) -> String {
        let ran = self.aotc(line);
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""), "aotc {line}");
        ran.stdout
    }

    #[track_caller]
    pub fn fails(&self, line: &str, message: &str) -> Ran {
        let ran = self.aotc(line);
        assert!(ran.code == Some(1) && ran.stderr.contains(message), "aotc {line}: {ran:?}");
        ran
    }
}
