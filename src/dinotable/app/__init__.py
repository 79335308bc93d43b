"""Every use case of the page. It knows no transport, and starts no thread or process.

A platform, such as `dinotable.server`, hands `Application` its requests and connections.
"""
