"""HTTP and WebSocket, and the rooms in which tables stand."""
