"""The command line: parse, call the API, print. Commands import what they need when they run."""

from verifier.cli.application import main as main
