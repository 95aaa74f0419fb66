//! Sound on Android, Windows and macOS, through `cpal`.

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Output;
use super::mixer::Mixer;

/// A stream to the default device.
pub(super) struct CpalOutput {
    _stream: cpal::Stream,
    rate: u32,
}

impl Output for CpalOutput {
    fn open(mixer: Mixer) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        // All three systems take `f32` samples at the device's own rate and channel count.
        let config = device.default_output_config().ok()?.config();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let source = mixer.clone();
        let fill = move |buffer: &mut [f32], _: &_| source.fill(buffer, channels);
        let fail = move |error: cpal::Error| match error.kind() {
            // The stream plays on after these.
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
            _ => mixer.unplug(),
        };
        let stream = device.build_output_stream(config, fill, fail, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, rate })
    }

    fn rate(&self) -> u32 {
        self.rate
    }
}
