"""The static descriptor of the MCR pack, its tile manifest and option schemas: data alone."""
