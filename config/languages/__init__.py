"""The site's languages: English, and one for each catalogue in `locale/`."""
