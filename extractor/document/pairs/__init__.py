"""The pair model: a second opinion on every two names, which needs no parse."""
