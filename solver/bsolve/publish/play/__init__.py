"""The page that puzzles are played on."""

from bsolve.publish.play.page import play_page

__all__ = ["play_page"]
