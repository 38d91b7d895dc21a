// Does nothing, so that its time is the start of Node.
