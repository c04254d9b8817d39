from skillwire.cli.main import run

run()
