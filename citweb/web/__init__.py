"""What all features need of the web: errors, security, sockets, downloads and template tags."""
