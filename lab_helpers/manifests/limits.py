"""What a file may not exceed, and the command that makes a good dump."""

from lab_helpers.errors import SchedlabError

# The largest supported cluster, 5,000 nodes and 150,000 pods, makes about 2 GiB of indented JSON.
MAX_BYTES = 4 * 2**30
# Charts that bring many CustomResourceDefinitions render to tens of MiB.
MAX_MANIFEST_BYTES = 256 * 2**20
# The schemas inside CustomResourceDefinitions, the deepest real objects, stay under 100.
MAX_DEPTH = 200
# kubectl writes no aliases at all. This counts the values that aliases stand for.
MAX_ALIASED_VALUES = 2_000_000
# A larger text was written by a program, and walking it would cost more than parsing it.
SMALL_TEXT = 1_000_000

TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep, which is the limit."
DUMP_COMMAND = (
    "kubectl get nodes,namespaces,pods,pvc,pv,storageclasses,csinodes,csidrivers,"
    "priorityclasses,runtimeclasses,limitranges,"
    "deployments,replicasets,statefulsets,daemonsets,jobs,pdb -A -o json > cluster.json"
)


class DumpError(SchedlabError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}\nMake a dump with:\n  {DUMP_COMMAND}")
        self.cause = cause
