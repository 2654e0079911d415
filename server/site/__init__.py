"""The app as files: the Python bundle, the catalogues and the pages."""
