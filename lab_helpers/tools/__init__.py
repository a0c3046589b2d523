"""The tools that only read a cluster, or a dump of one."""
