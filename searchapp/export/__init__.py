"""Facts in the formats of other tools. Each format turns a selection into a stream of bytes."""
