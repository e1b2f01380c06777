"""The state of reading and indexing: the queue, results, the change log and notices."""
