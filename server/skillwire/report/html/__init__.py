"""The benchmark as one page that needs no network and runs no script."""

from skillwire.report.html.page import benchmark_html

__all__ = ["benchmark_html"]
