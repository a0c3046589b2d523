import pytest
import yaml

from lab_helpers.manifests.schema import fields_of, stored_types
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.workloads import WORKLOAD_KINDS
from tests.builders import container, spread
from tests.tools.lint.cases import web

TYPES = stored_types()
SCALARS = {"string": "a", "boolean": True, "Quantity": "1", "Share": "25%", "any": {}}
# What the API server asks beyond types.
VALID = {
    "DeploymentStrategy": {"type": "RollingUpdate"},
    "NodeFieldRequirement": {"key": "metadata.name", "operator": "In"},
    "NodeSelectorRequirement": {"operator": "In"},
    "ObjectMeta": {"ownerReferences": []},  # lint skips what has an owner
    "Toleration": {"effect": "NoExecute"},
}


def filled(shape):
    """A value with every field that its shape has."""
    if isinstance(shape, list):
        return [filled(shape[0])]
    if isinstance(shape, dict):
        return {field.replace("*", "a"): filled(s) for field, s in shape.items() if field != "!"}
    if shape in TYPES:
        value = filled(TYPES[shape])
        return value | VALID[shape] if shape in VALID else value
    return shape.split("|")[0] if "|" in shape else SCALARS.get(shape, 1)


def codes(findings):
    return [(finding.severity, finding.code) for finding in findings]


@pytest.mark.parametrize("kind", ["Pod", *WORKLOAD_KINDS])
def test_every_real_field_passes(kind, linted):
    manifest = filled(kind) | {"apiVersion": RESOURCES[kind].api_version, "kind": kind}
    assert len(fields_of(TYPES["PodSpec"])) > 40
    findings = linted(yaml.dump(manifest, Dumper=yaml.CSafeDumper))
    assert codes(findings) == ([] if kind == "Pod" else [("warning", "node-name")])
    assert not findings.notes


@pytest.mark.parametrize(
    "manifest",
    [
        web(workloadRef={"name": "gang"}),
        web(schedulingGroup={"podGroupName": "gang"}),
        web(nodeSelectorPolicy="Strict"),
        web(dnsPolicy="ClusterOnly"),
        web(containers=[container() | {"restartPolicyLimit": 1, "$patch": "replace"}]),
        web(fields={"strategy": {"$retainKeys": ["type"], "type": "Recreate"}}),
        web() | {"metadata": {"name": "web", "clusterName": "old"}, "status": {"replicas": "x"}},
    ],
)
def test_a_field_of_another_release_or_of_a_patch_is_no_finding(manifest, linted):
    assert codes(linted(manifest)) == []


def test_an_unknown_field_in_a_rule_is_a_warning_and_the_rest_is_judged(linted):
    findings = linted(web(topologySpreadConstraints=spread("api", fallbackCriteria=["a"])))
    assert sorted(codes(findings)) == [
        ("warning", "misplaced-field"),
        ("warning", "spread-misses-own-pods"),
    ]


@pytest.mark.parametrize("written", ["12345e7", "089", "0o17", "1.0"])
def test_a_label_that_kubectl_takes_for_a_number(written, linted):
    (finding,) = linted(f"kind: Pod\nmetadata:\n  labels:\n    commit: {written}\n")
    assert (finding.code, finding.line) == ("unquoted-value", 4)
    assert finding.fix == f'Write `"{written}"`.'


def test_a_repeated_key_is_a_warning_and_the_last_is_judged(linted):
    text = "kind: Pod\nspec:\n  nodeSelector: {a: b}\n  nodeSelector: {a: 0x_, c: 1}\t\n"
    assert sorted((f.code, f.line) for f in linted(text)) == [
        ("unquoted-value", 4),
        ("yaml-slip", 4),
    ]


def test_a_workload_that_is_lost_to_a_missing_separator_is_no_pass(linted):
    service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"
    findings = linted(yaml.safe_dump(web()) + service)
    assert {(f.code, f.object.kind) for f in findings} == {("yaml-slip", "Service")}
