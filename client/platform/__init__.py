"""The browser: the page, storage, the network and the language."""
