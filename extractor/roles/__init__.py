"""NECOE: who or what a name is, as quadruples."""
