//! HTTP on loopback. One thread moves the bytes; each route runs on a thread of its own.

use super::folder::Folder;
use super::guard::{Guard, HEADERS};
use super::refusal::Refusal;
use super::{assets, routes};
use crate::Cancel;
use crate::mines::simulator::Store;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONNECTION, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: usize = 16 << 20;
/// How long a request may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);
const USUAL_SECONDS: f64 = 30.0;
const MOST_SECONDS: f64 = 3600.0;

type Reply = Response<Full<Bytes>>;

pub(crate) struct Server {
    runtime: Runtime,
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    bench: routes::Bench,
    stop: Arc<Notify>,
}

/// Hyper drops a request's future when its connection closes, and that must stop the work.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Server {
    pub fn bind(folder: Folder, store: Store, port: u16) -> io::Result<Server> {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(8 << 20)
            .build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        let shared = Arc::new(Shared {
            guard,
            bench: routes::Bench::new(folder, store),
            stop: Arc::default(),
        });
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        let stop = Arc::clone(&shared.stop);
        std::thread::spawn(move || signals.forever().for_each(|_| stop.notify_one()));
        Ok(Server {
            runtime,
            listener,
            shared,
        })
    }

    pub fn url(&self) -> String {
        self.shared.guard.url()
    }

    /// Serves until File > Exit or a signal. Then solves are cancelled, and saves are waited for.
    pub fn run(self) {
        let Server {
            runtime,
            listener,
            shared,
        } = self;
        runtime.spawn(accept(listener, Arc::clone(&shared)));
        runtime.block_on(shared.stop.notified());
        // Unlike `shutdown_timeout`, this drops the requests before it waits for their threads.
        drop(runtime);
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(converse(stream, Arc::clone(&shared)))),
            // Most likely no file descriptor is free, until some connection ends.
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn converse(stream: TcpStream, shared: Arc<Shared>) {
    let exit = AtomicBool::new(false);
    let service = service_fn(|request| async {
        let mut reply = answer(request, &shared, &exit).await.unwrap_or_else(refuse);
        for (name, value) in HEADERS {
            reply
                .headers_mut()
                .insert(name, HeaderValue::from_static(value));
        }
        Ok::<_, Infallible>(reply)
    });
    _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LARGEST_HEAD);
    // A connection that breaks concerns only its other end.
    _ = http.serve_connection(TokioIo::new(stream), service).await;
    if exit.load(Ordering::Relaxed) {
        shared.stop.notify_one();
    }
}

async fn answer(
    request: Request<Incoming>,
    shared: &Arc<Shared>,
    exit: &AtomicBool,
) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    shared.guard.check_sender(&head.headers)?;
    let path = head.uri.path();
    let parameter = |name: &str| {
        head.uri
            .query()?
            .split('&')
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };
    let asset = assets::find(path).filter(|_| head.method == Method::GET);
    // A browser asks for scripts and styles without the token. They are the same for everyone.
    if asset.is_none() || path == "/" {
        shared.guard.check_token(parameter("token"))?;
    }
    if let Some((content_type, text)) = asset {
        return Ok(reply(content_type, text));
    }
    let route = path
        .strip_prefix("/do/")
        .ok_or_else(|| Refusal::missing("there is no such page"))?
        .to_owned();
    if head.method != Method::POST {
        return Err(Refusal::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "only POST is allowed here",
        ));
    }
    let body = read(body).await?;
    if route == "exit" {
        // The server stops when this connection closes, by which time the page has its reply.
        exit.store(true, Ordering::Relaxed);
        let mut reply = reply("application/json", "null");
        reply
            .headers_mut()
            .insert(CONNECTION, HeaderValue::from_static("close"));
        return Ok(reply);
    }
    let guard = CancelOnDrop(Cancel::after(time_limit(parameter("seconds"))?));
    let shared = Arc::clone(shared);
    let cancel = guard.0.clone();
    let work =
        tokio::task::spawn_blocking(move || routes::call(&shared.bench, &route, &body, &cancel));
    let json = work.await.map_err(Refusal::bug)??;
    Ok(reply("application/json", json))
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        Refusal::too_large(format!(
            "a request may hold at most {} MiB",
            LARGEST_BODY >> 20
        ))
    };
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Limited::new(body, LARGEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        _ => Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "the request did not arrive whole",
        )),
    }
}

fn time_limit(seconds: Option<&str>) -> Result<Duration, Refusal> {
    let seconds = seconds.map_or(Some(USUAL_SECONDS), |text| text.parse().ok());
    let limit = seconds
        .filter(|&seconds| seconds > 0.0 && seconds <= MOST_SECONDS)
        .map(Duration::from_secs_f64);
    limit.ok_or_else(|| {
        Refusal::invalid(format!(
            "the time limit must be above 0 and at most {MOST_SECONDS} seconds"
        ))
    })
}

fn refuse(refusal: Refusal) -> Reply {
    let mut reply = reply("text/plain; charset=utf-8", refusal.message);
    *reply.status_mut() = refusal.status;
    reply
}

fn reply(content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    reply
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    reply
}
