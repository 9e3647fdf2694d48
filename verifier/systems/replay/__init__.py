"""A sitting played on draws that anyone can check: a revealed pair's, or a known chain's."""
