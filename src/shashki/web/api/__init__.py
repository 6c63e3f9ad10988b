"""The JSON routes and the socket, under /api/v1."""
