//! `promet serve`, over HTTP. `tests/browser/` uses the pages as a person would.

mod files;
mod guards;
mod released;
mod work;

use crate::support::Scratch;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

/// A server on the folder `work` of a scratch folder, which also holds `secret` and the database.
struct Server {
    scratch: Scratch,
    child: Child,
    host: String,
    token: String,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start() -> Server {
        let scratch = Scratch::new();
        scratch
            .write("work/a.txt", "a\n")
            .write("secret", "secret\n");
        let (mut child, mut url) = (
            scratch
                .command("serve work --port 0 --db runs.db")
                .spawn()
                .unwrap(),
            String::new(),
        );
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let (host, token) = url
            .trim()
            .strip_prefix("http://")
            .unwrap()
            .split_once("/?token=")
            .unwrap();
        Server {
            scratch,
            child,
            host: host.into(),
            token: token.into(),
        }
    }

    /// Sends a request line, headers and a body as they are given.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        // The server may rightly stop reading early.
        _ = stream.write_all(
            format!("{line} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n{body}").as_bytes(),
        );
        stream
    }

    fn get(&self, target: &str) -> Reply {
        Reply::read(self.send(
            &format!("GET {target}"),
            &format!("Host: {}", self.host),
            "",
        ))
    }

    fn begin(&self, route: &str, seconds: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let headers = format!(
            "Host: {0}\r\nOrigin: http://{0}\r\nContent-Length: {1}",
            self.host,
            body.len()
        );
        self.send(
            &format!("POST /do/{route}?token={}&seconds={seconds}", self.token),
            &headers,
            &body,
        )
    }

    fn call(&self, route: &str, body: Value) -> Reply {
        Reply::read(self.begin(route, "60", &body))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Reply {
    fn read(mut stream: TcpStream) -> Reply {
        let mut bytes = Vec::new();
        // A server that has not read the whole request resets the connection after its reply.
        _ = stream.read_to_end(&mut bytes);
        let (head, body) = str::from_utf8(&bytes)
            .unwrap()
            .split_once("\r\n\r\n")
            .expect("a reply");
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    #[track_caller]
    fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn refused(self, status: u16, reason: &str) {
        assert!(
            self.status == status && self.body.contains(reason),
            "wanted {status} and {reason:?}: {self:?}"
        );
    }
}
