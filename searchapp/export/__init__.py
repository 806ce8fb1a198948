"""An index's facts in other tools' formats. Each format turns a selection into a stream of bytes."""
