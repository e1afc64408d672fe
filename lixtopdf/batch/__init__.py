"""Many documents on an executor, each in a process that may crash or hang without harm."""
