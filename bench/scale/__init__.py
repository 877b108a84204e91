"""Every command, route and page, on inputs of three sizes."""
