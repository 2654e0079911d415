"""Online tables over Socket.IO. The protocol is described in docs/reference/protocol.md."""
