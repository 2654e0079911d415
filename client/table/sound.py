"""Sounds made on the spot from noise and tones, so that none has to be downloaded."""

from __future__ import annotations

from browser import window

from client.platform.page import feature, find
from client.platform.settings import setting
from client.table.voice import catch_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject, Element

# Each strike is (kind, hertz, loudness in percent, start and length in milliseconds).
_SOUNDS = {
    "clack": [("noise", 2600, 130, 0, 45), ("sine", 420, 30, 0, 60)],
    "slam": [("noise", 1700, 200, 0, 110), ("sine", 95, 90, 0, 320), ("noise", 3200, 50, 90, 50)],
    "knock": [("triangle", 170, 80, 0, 90), ("triangle", 155, 80, 150, 110)],
    "shuffle": [("noise", 2200 + 310 * (n % 3), 45, 65 * n, 45) for n in range(5)],
    "draw": [("noise", 1500, 50, 0, 130)],
    "cry": [("triangle", 523, 30, 0, 200), ("triangle", 784, 30, 110, 400)],
    "bruk": [("noise", 3000 - 450 * n, 90, 80 * n, 150) for n in range(6)],
    "turn": [("sine", 660, 25, 0, 200), ("sine", 880, 25, 140, 350)],
    "win": [("triangle", hertz, 30, 130 * n, 550) for n, hertz in enumerate((523, 659, 784, 1047))],
}
_audio: dict[str, BrowserObject] = {}


def listen_for_taps(table: Element) -> None:
    table.bind("click", lambda _: window.setTimeout(_wake_sound, 0))
    table.bind("click", lambda _: catch_up())
    window.setTimeout(_prepare_sound, 100)


def _prepare_sound() -> None:
    """Starts Chromium's audio service by listing devices, since making a context would block."""
    devices = feature(window.navigator, "mediaDevices")
    if devices is not None and not _audio and setting("sound"):
        devices.enumerateDevices().catch(lambda _: None)
    activation = feature(window.navigator, "userActivation")
    if activation is not None and activation.hasBeenActive:
        window.setTimeout(_wake_sound, 500)


def _wake_sound() -> None:
    """Starts the audio. Call it on a tap: browsers allow no sound before one."""
    if not setting("sound") or feature(window, "AudioContext") is None:
        return
    if not _audio:
        context = _audio["context"] = window.AudioContext.new()
        _audio["noise"] = context.createBuffer(1, 8192, context.sampleRate)
        samples = window.crypto.getRandomValues(window.Int8Array.new(8192))
        _audio["noise"].getChannelData(0).set(samples)
        window.bind("knock-screen", _rest_away_from_tables)
    if _audio["context"].state != "running":
        _audio["context"].resume()


def _rest_away_from_tables(_: object) -> None:
    """Stops the audio, which keeps a thread awake even in silence. The next table wakes it."""
    if find(".table") is None:
        _audio["context"].suspend()


def play_sound(name: str, delay: int = 0) -> None:
    if _audio and setting("sound") and _audio["context"].state == "running":
        window.setTimeout(lambda: _strike_all(name), delay)


def _strike_all(name: str) -> None:
    context = _audio["context"]
    for kind, hertz, loudness, start, length in _SOUNDS[name]:
        begins = context.currentTime + start / 1000
        level = loudness / 100
        if kind == "noise":
            voice, tone = context.createBufferSource(), context.createBiquadFilter()
            voice.buffer, tone.type = _audio["noise"], "bandpass"
            voice.connect(tone)
            level /= 128  # the noise is made of whole bytes
        else:
            voice = tone = context.createOscillator()
            tone.type = kind
        tone.frequency.value = hertz
        volume = context.createGain()
        volume.gain.setValueAtTime(level, begins)
        volume.gain.exponentialRampToValueAtTime(level / 300, begins + length / 1000)
        tone.connect(volume).connect(context.destination)
        voice.start(begins)
        voice.stop(begins + length / 1000)
