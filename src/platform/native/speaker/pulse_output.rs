//! Sound on Linux, through the socket of PulseAudio or PipeWire, which needs no C library.
//!
//! This speaks the protocol directly, because `pulseaudio::Client` keeps its thread and its
//! connection after it is dropped.

use std::io::BufReader;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::Output;
use super::mixer::Mixer;

const RATE: u32 = 48_000;
const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
/// The server is asked to stay 50 ms ahead. Left alone, it would stay two seconds ahead.
const BUFFER_BYTES: u32 = RATE / 20 * SAMPLE_BYTES;
/// A server that is silent for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(3);

/// A playback stream, fed by a thread that ends when the socket is shut.
pub(super) struct PulseOutput(UnixStream);

impl Output for PulseOutput {
    fn open(mixer: Mixer) -> Option<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
        socket.set_read_timeout(Some(PATIENCE)).ok()?;
        let mut server = Server::greet(socket.try_clone().ok()?).ok()?;
        let stream = server.create_stream().ok()?;
        let feed = move || {
            server.feed(&stream, &mixer).ok();
            mixer.unplug();
        };
        std::thread::Builder::new().spawn(feed).ok()?;
        Some(Self(socket))
    }

    fn rate(&self) -> u32 {
        RATE
    }
}

impl Drop for PulseOutput {
    fn drop(&mut self) {
        self.0.shutdown(Shutdown::Both).ok();
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn greet(socket: UnixStream) -> Result<Self, ProtocolError> {
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server lets its own user in with any cookie, but only with one of the right length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);

        let name = named(protocol::Prop::ApplicationName);
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(name))?;
        Ok(server)
    }

    fn create_stream(&mut self) -> Result<protocol::CreatePlaybackStreamReply, ProtocolError> {
        let mut stream = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 1,
                sample_rate: RATE,
            },
            channel_map: protocol::ChannelMap::mono(),
            props: named(protocol::Prop::MediaName),
            ..Default::default()
        };
        stream.buffer_attr.target_length = BUFFER_BYTES;
        stream.flags.adjust_latency = true;
        self.ask(&Command::CreatePlaybackStream(stream))
    }

    /// Answers the server's requests for samples until the connection ends.
    fn feed(
        &mut self,
        stream: &protocol::CreatePlaybackStreamReply,
        mixer: &Mixer,
    ) -> Result<(), ProtocolError> {
        let mut wanted = stream.requested_bytes;
        loop {
            let mut samples = vec![0.0; (wanted / SAMPLE_BYTES) as usize];
            mixer.fill(&mut samples, 1);
            let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
            if !bytes.is_empty() {
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
            }
            wanted = match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => request.length,
                Command::PlaybackStreamKilled(_) => return Ok(()),
                _ => 0,
            };
        }
    }

    fn ask<R: CommandReply>(&mut self, command: &Command) -> Result<R, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}

/// Properties that show "Parlor" in the system's volume control.
fn named(property: protocol::Prop) -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(property, c"Parlor");
    properties
}
