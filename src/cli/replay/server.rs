//! An HTTP server on localhost for one page, which can be replaced.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::output;

const MAX_REQUEST_BYTES: usize = 32 << 10;
const IO_TIMEOUT: Duration = Duration::from_secs(10);
/// Further concurrent connections are dropped.
const MAX_CONNECTIONS: usize = 64;

#[derive(clap::Args)]
pub(in crate::cli) struct Address {
    /// The port on 127.0.0.1 at which to show a page that changes; by default, any that is free
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

pub(in crate::cli) struct Server {
    page: Arc<Mutex<Arc<Page>>>,
}

struct Page {
    html: String,
    etag: String,
}

impl Page {
    fn new(html: String) -> Self {
        let etag = format!("\"{:x}-{:x}\"", html.len(), crc32fast::hash(html.as_bytes()));
        Self { html, etag }
    }
}

impl Server {
    /// Prints the URL, and serves `html` until the process exits.
    pub fn start(address: &Address, html: String) -> Result<Self> {
        let port = address.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on 127.0.0.1:{port}"))?;
        let port = listener.local_addr()?.port();
        let page = Arc::new(Mutex::new(Arc::new(Page::new(html))));
        let shared_page = Arc::clone(&page);
        thread::spawn(move || {
            for stream in
                listener.incoming().flatten().filter(|_| Arc::strong_count(&shared_page) < MAX_CONNECTIONS)
            {
                let page = Arc::clone(&shared_page);
                // A disconnect or a timeout affects only its own connection, so errors are ignored.
                _ = thread::Builder::new().spawn(move || handle_connection(stream, port, &page));
            }
        });
        output::print_note(format_args!("the replay is at http://127.0.0.1:{port}/"));
        Ok(Self { page })
    }

    /// Replaces the page. Open pages fetch it on their next poll.
    pub fn set_page(&self, html: String) {
        *self.page.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(Page::new(html));
    }
}

fn handle_connection(mut stream: TcpStream, port: u16, page: &Mutex<Arc<Page>>) -> io::Result<()> {
    stream.set_read_timeout(Some(IO_TIMEOUT))?;
    stream.set_write_timeout(Some(IO_TIMEOUT))?;
    let mut bytes = vec![0; MAX_REQUEST_BYTES];
    let mut length = 0;
    loop {
        let read_count = stream.read(&mut bytes[length..])?;
        length += read_count;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let page = Arc::clone(&page.lock().unwrap_or_else(PoisonError::into_inner));
        let status = match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Complete(_)) => get_response_status(&request, port, &page.etag),
            Ok(httparse::Status::Partial) if read_count > 0 => continue,
            _ => "400 Bad Request",
        };
        let (content_type, body) = match &status[..3] {
            "200" => (format!("text/html; charset=utf-8\r\nETag: {}", page.etag), page.html.as_str()),
            "304" => (format!("text/html; charset=utf-8\r\nETag: {}", page.etag), ""),
            _ => ("text/plain".into(), status),
        };
        let response_head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\nConnection: close\r\n\
            Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n\
            Cross-Origin-Resource-Policy: same-origin\r\n\r\n",
            body.len()
        );
        stream.write_all(response_head.as_bytes())?;
        return stream.write_all(if request.method == Some("HEAD") { &[] } else { body.as_bytes() });
    }
}

/// Any website can make a browser send a request to localhost. The `Host` check blocks DNS rebinding, and the
/// `Origin` and `Sec-Fetch-Site` checks block cross-origin requests to the IP address.
fn get_response_status(request: &httparse::Request<'_, '_>, port: u16, etag: &str) -> &'static str {
    let get_header_values = |name: &'static str| {
        let headers = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        headers.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
    };
    let hosts: Vec<_> = get_header_values("host").collect();
    let [host] = &hosts[..] else { return "403 Forbidden" };
    let is_local_host = ["127.0.0.1", "localhost"]
        .iter()
        .any(|name| *host == format!("{name}:{port}") || (port == 80 && host == name));
    let is_same_origin = get_header_values("origin").all(|origin| origin == format!("http://{host}"))
        && get_header_values("sec-fetch-site").all(|site| site == "same-origin" || site == "none");
    match (request.method, request.path) {
        _ if !is_local_host || !is_same_origin => "403 Forbidden",
        (Some("GET" | "HEAD"), Some("/"))
            if get_header_values("if-none-match").any(|value| value == etag) =>
        {
            "304 Not Modified"
        }
        (Some("GET" | "HEAD"), Some("/")) => "200 OK",
        (Some("GET" | "HEAD"), _) => "404 Not Found",
        _ => "405 Method Not Allowed",
    }
}
