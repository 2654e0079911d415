"""Installing to the home screen."""

from __future__ import annotations

from browser import window
from javascript import NULL

from client.platform.language import t
from client.platform.page import feature, is_installed, is_ios
from client.platform.settings import setting
from client.ui.markup import Markup, h


def install_offer() -> Markup | None:
    """A button that installs the app, or leads to a page that explains how."""
    if is_installed():
        may_lack_history = is_ios() and setting("arrived") in (None, "empty")
        bring = h("button.quiet.needs-relay", t("Bring your history from Safari"), go="arrive")
        return bring if may_lack_history else None
    if feature(window, "knockInstallPrompt") is not None:
        return h("button.quiet", t("Install Knock"), do="install")
    if is_ios() or not window.isSecureContext:
        return h("button.quiet", t("Install Knock"), go="install")
    return None


def prompt_to_install() -> None:
    window.knockInstallPrompt.prompt()
    window.knockInstallPrompt = NULL
