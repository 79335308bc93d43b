"""The platform of `dinotable.app` in the tablet edition: Pyodide in a Web Worker."""
