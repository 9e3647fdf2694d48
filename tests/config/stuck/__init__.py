"""The site with views that misbehave as a faulty reader might, and with short limits for them."""
