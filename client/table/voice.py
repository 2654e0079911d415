"""Saying the moves aloud, for a player who has asked for that."""

from __future__ import annotations

from browser import window

from client.platform.language import current_language
from client.platform.page import feature
from client.platform.settings import setting


def _is_wanted() -> bool:
    return bool(setting("spoken_moves")) and feature(window, "speechSynthesis") is not None


def say_aloud(words: str) -> None:
    """Speaks after whatever is being said. The room can hear, so never pass it a hidden tile."""
    if not _is_wanted():
        return
    utterance = window.SpeechSynthesisUtterance.new(words.replace("-", " "))  # or it says "minus"
    utterance.lang = language = current_language()
    voices = list(window.speechSynthesis.getVoices())
    own = [voice for voice in voices if voice.localService and voice.lang[:2] == language]
    if own:  # the others send the words to a server
        utterance.voice = ([v for v in own if v.lang == window.navigator.language] or own)[0]
    window.speechSynthesis.speak(utterance)


def catch_up() -> None:
    """Drops what is still to be said. Call it on a tap: an iPhone will not speak before one."""
    if _is_wanted():
        window.speechSynthesis.cancel()
        say_aloud("")
