"""Turns whatever a player pastes into the verifier's inputs. Nothing here fetches anything."""
