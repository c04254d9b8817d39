"""Files and results that one component leaves for another."""
