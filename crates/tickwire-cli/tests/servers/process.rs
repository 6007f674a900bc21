//! Starts the program, and reads what it says.

use serde_json::Value;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, net::TcpStream, path::PathBuf};
use tempfile::TempDir;

pub const SECRET: &str = "a secret that only these tests know";

/// Waits for something that a loaded machine may be slow about.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited a minute for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The program, running in a folder of its own. Dropping it kills it.
pub struct Running {
    child: Child,
    folder: TempDir,
}

impl Running {
    pub fn start(arguments: &str, environment: &[(&str, String)]) -> Self {
        let folder = TempDir::new().unwrap();
        let [out, log] = ["out", "log"].map(|name| fs::File::create(folder.path().join(name)).unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickwire"));
        command
            .args(arguments.split_whitespace())
            .arg("--json")
            .current_dir(&folder)
            .env_remove("AGONES_SDK_HTTP_PORT");
        Self {
            child: command
                .envs(environment.iter().cloned())
                .stdin(Stdio::null())
                .stdout(out)
                .stderr(log)
                .spawn()
                .unwrap(),
            folder,
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub fn signal(&self, signal: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", self.child.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    #[track_caller]
    fn wait(&mut self, code: i32) {
        let status = eventually("it to exit", || self.child.try_wait().unwrap());
        assert_eq!(status.code(), Some(code), "{}", self.read("log"));
    }

    #[track_caller]
    pub fn report(self) -> Value {
        self.report_with_code(0)
    }

    #[track_caller]
    pub fn report_with_code(mut self, code: i32) -> Value {
        self.wait(code);
        serde_json::from_str(&self.read("out")).unwrap()
    }

    #[track_caller]
    pub fn error(mut self, code: i32) -> String {
        self.wait(code);
        self.read("log")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Served {
    pub process: Running,
    pub address: String,
}

impl Served {
    pub fn start(arguments: &str) -> Self {
        Self::start_with(arguments, &[])
    }

    pub fn start_with(arguments: &str, environment: &[(&str, String)]) -> Self {
        let listen = if arguments.contains("--listen") { "" } else { "--listen 127.0.0.1:0" };
        let process = Running::start(
            &format!("serve --seconds 120 --set log.format=json {listen} {arguments}"),
            environment,
        );
        let mut served = Self { process, address: String::new() };
        served.address = served.logged("listening")["address"].as_str().unwrap().into();
        served
    }

    /// The fields of the first line of its log with this message.
    pub fn logged(&self, message: &str) -> Value {
        eventually(message, || {
            let log = self.process.read("log");
            let mut lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            lines.find(|line| line["fields"]["message"] == message).map(|line| line["fields"].clone())
        })
    }

    pub fn pin_file(&self) -> PathBuf {
        self.process.folder.path().join("tickwire.fingerprint")
    }

    pub fn bots(&self, arguments: &str) -> Running {
        let pin = format!("--set network.quic.pin_file={}", self.pin_file().display());
        Running::start(&format!("bots --connect {} {pin} {arguments}", self.address), &[])
    }

    pub fn get(&self, path: &str) -> String {
        let mut stream =
            TcpStream::connect(self.logged("serving /metrics and /health")["address"].as_str().unwrap())
                .unwrap();
        let mut response = String::new();
        stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: test\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).map(|_| response).unwrap()
    }

    /// The status and the JSON of a call to the admin API.
    pub fn call_as(&self, secret: &str, request: &str, body: &str) -> (u16, Value) {
        let mut stream =
            TcpStream::connect(self.logged("serving the admin API")["address"].as_str().unwrap()).unwrap();
        let head = format!(
            "{request} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {secret}\r\nContent-Length: {}",
            body.len()
        );
        let mut response = String::new();
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (
            response[9..12].parse().unwrap(),
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }

    #[track_caller]
    pub fn call(&self, request: &str, body: &str) -> Value {
        let (status, answer) = self.call_as(SECRET, request, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    /// With the admin API and metrics, where `SECRET` in its arguments is a file that holds that.
    pub fn with_admin(arguments: &str) -> Self {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "\u{feff}{SECRET}\r\n").unwrap();
        let usual =
            "--set admin.secret_file=SECRET --set admin.listen=127.0.0.1:0 --set metrics.listen=127.0.0.1:0";
        Self::start(&format!("{usual} {arguments}").replace("SECRET", &file.path().display().to_string()))
    }

    pub fn metric(&self, name: &str) -> f64 {
        let metrics = self.get("/metrics");
        metrics.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    #[track_caller]
    pub fn await_metric(&self, line: &str) {
        eventually(line, || self.get("/metrics").lines().any(|other| other == line).then_some(()));
    }

    pub fn stop(self, signal: &str) -> Value {
        self.process.signal(signal);
        self.process.report()
    }
}
