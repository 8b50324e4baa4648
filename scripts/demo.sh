#!/bin/sh
# Applies examples/*.yaml to a new sandbox, changes a resource behind the
# controller's back, shows the repair and deletes everything.
# Usage, from the top of the checkout: scripts/demo.sh PONTOON
set -eu

dir=$(mktemp -d)
"$1" sandbox --dir "$dir" --services pubsub,sql,storage >/dev/null &
sandbox=$!
trap 'kill "$sandbox" 2>/dev/null && wait "$sandbox"; rm -rf "$dir"' EXIT
trap 'exit 1' HUP INT TERM

say() { printf '\n== %s\n' "$*"; }
show() { printf '$ %s\n' "$*"; "$@"; }
fail() { echo "demo: $*" >&2; tail -n 20 "$dir/logs/controller.log" >&2; exit 1; }
cloud() { path=$1; shift; curl --silent --show-error --fail "$@" "$PONTOON_CLOUD/$path"; }

until [ -f "$dir/env" ]; do
	kill -0 "$sandbox" 2>/dev/null || exit 1
	sleep 1
done
# shellcheck disable=SC1091
. "$dir/env"

say "Apply the examples and wait for them"
show kubectl apply -f examples/
show kubectl wait gcp --all --for=condition=Ready --timeout=5m || fail "not everything became Ready"
show kubectl get gcp

topic=pubsub.googleapis.com/v1/projects/demo-project/topics/orders
say "Someone cuts the topic's retention from a day to ten minutes, in the cloud itself"
cloud "$topic" --request PATCH --data '{"topic": {"messageRetentionDuration": "600s"}, "updateMask": "messageRetentionDuration"}'

say "The next re-check, 2 to 6 seconds after the last, puts it back"
waited=0
until cloud "$topic" | grep -q '"86400s"'; do
	[ $((waited += 1)) -le 120 ] || fail "the topic was not repaired"
	sleep 1
done
cloud "$topic"
echo
kubectl wait pubsubtopic/orders --for=condition=Ready --timeout=1m >/dev/null
show kubectl events --for pubsubtopic/orders

say "Delete the objects, and with them the cloud resources"
show kubectl delete -f examples/ --timeout=5m || fail "not everything was deleted"
left=$(cloud _resources)
[ "$left" = "[]" ] || fail "still in the cloud: $left"
echo "The cloud is empty."
