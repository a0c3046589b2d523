"""Fields and words that only some releases of Kubernetes have.

The rows come from comparing the tags of k8s.io/api. Up to the schema's release, they are the
fields that bear on placement. Those of 1.37 are from before its release.
"""

from typing import NamedTuple

from lab_helpers.manifests.manifest import FieldPath
from lab_helpers.model.releases import Release, format_release, release_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.lint.flaw import Flaw

SCHEMA_RELEASE = (1, 34)
NEWEST_KNOWN = (1, 37)
_REFUSED = "kubectl rejects it."


class Span(NamedTuple):
    first: Release
    last: Release | None = None


def _since(minor: int, names: str) -> dict[str, Span]:
    return dict.fromkeys(names.split(), Span((1, minor)))


# As `Type.field`, or `Type.field=Word`.
SPANS = {
    **_since(25, "TopologySpreadConstraint.matchLabelKeys"),
    **_since(25, "TopologySpreadConstraint.nodeAffinityPolicy"),
    **_since(25, "TopologySpreadConstraint.nodeTaintsPolicy"),
    **_since(26, "PodSpec.schedulingGates PodSpec.resourceClaims ResourceRequirements.claims"),
    **_since(26, "PodDisruptionBudgetSpec.unhealthyPodEvictionPolicy"),
    "PodResourceClaim.source": Span((1, 26), (1, 30)),
    **_since(28, "Container.restartPolicy"),
    **_since(29, "PodAffinityTerm.matchLabelKeys PodAffinityTerm.mismatchLabelKeys"),
    **_since(31, "PodResourceClaim.resourceClaimName PodResourceClaim.resourceClaimTemplateName"),
    **_since(32, "PodSpec.resources"),
    **_since(35, "Toleration.operator=Gt Toleration.operator=Lt"),
    **_since(35, "ContainerRestartRule.action=RestartAllContainers"),
    **_since(35, "PodCertificateProjection.userAnnotations"),
    "PodSpec.workloadRef": Span((1, 35), (1, 35)),
    **_since(36, "PodSpec.schedulingGroup"),
    **_since(
        37,
        """JobSpec.scheduling PodSpec.evictionResponders StatefulSetUpdateStrategy.type=Recreate
        GRPCAction.mode HTTPGetAction.protocol VolumeMount.bindMountOptions
        EmptyDirVolumeSource.mode ConfigMapVolumeSource.defaultUser SecretVolumeSource.defaultUser
        DownwardAPIVolumeSource.defaultUser ProjectedVolumeSource.defaultUser KeyToPath.user
        DownwardAPIVolumeFile.user ClusterTrustBundleProjection.user PodCertificateProjection.user
        ServiceAccountTokenProjection.user""",
    ),
}
OLD_API_VERSIONS = {
    **dict.fromkeys(("apps/v1beta1", "apps/v1beta2"), Span((1, 0), (1, 15))),
    **dict.fromkeys(("batch/v1beta1", "policy/v1beta1"), Span((1, 0), (1, 24))),
}
TYPES_WITH_SPANS = {name.partition(".")[0] for name in SPANS}


class TargetRelease(NamedTuple):
    """The release that the manifests are meant for."""

    release: Release | None = None
    is_stated: bool = False  # or else it is the kubelets', and the control plane may be newer

    @classmethod
    def of(cls, cluster: Snapshot | None) -> "TargetRelease":
        return cls(release_of(cluster), bool(cluster.version)) if cluster else cls()

    @property
    def is_within_schema(self) -> bool:
        return bool(self.is_stated and self.release and self.release <= SCHEMA_RELEASE)

    @property
    def is_beyond_known(self) -> bool:
        return bool(self.release and self.release > NEWEST_KNOWN)

    def flaw(
        self, span: Span, written: str, path: FieldPath, successor: str = "what replaced it"
    ) -> Flaw | None:
        if not (release := self.release):
            return None
        who = "the cluster runs" if self.is_stated else "the cluster's nodes run"
        runs = f"{who} {format_release(release)}"
        if span.last and release > span.last:
            problem = f"`{written}` was last in Kubernetes {format_release(span.last)}, and {runs}."
            return Flaw("other-release", path, problem, f"Use {successor}.", _REFUSED)
        if release >= span.first:
            return None
        problem = f"`{written}` came with Kubernetes {format_release(span.first)}, and {runs}."
        flaw = Flaw("other-release", path, problem, "Remove it, or upgrade first.", _REFUSED)
        return flaw if self.is_stated else flaw.doubted("the control plane is newer than its nodes")
