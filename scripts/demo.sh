#!/bin/sh
# Applies examples/*.yaml to a new sandbox, changes a resource behind the
# controller's back, shows the repair and deletes everything.
# Usage, from the top of the checkout: scripts/demo.sh PONTOON
set -eu

dir=$(mktemp -d)
go build -o "$dir/request" ./scripts/request
"$1" sandbox --dir "$dir" --services pubsub,sql,storage >/dev/null &
sandbox=$!
trap 'kill "$sandbox" 2>/dev/null && wait "$sandbox"; rm -rf "$dir"' EXIT
trap 'exit 1' HUP INT TERM

say() { printf '\n== %s\n' "$*"; }
show() { printf '$ %s\n' "$*"; "$@"; }
fail() { echo "demo: $*" >&2; tail -n 20 "$dir/logs/controller.log" >&2; exit 1; }
cloud() { method=$1 path=$2; shift 2; "$dir/request" "$method" "$PONTOON_CLOUD/$path" "$@"; }
repaired() { case $(cloud GET "$topic") in *'"86400s"'*) ;; *) false ;; esac; }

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
cloud PATCH "$topic" '{"topic": {"messageRetentionDuration": "600s"}, "updateMask": "messageRetentionDuration"}'

say "The next re-check, 2 to 6 seconds after the last, puts it back"
waited=0
until repaired; do
	[ $((waited += 1)) -le 120 ] || fail "the topic was not repaired"
	sleep 1
done
cloud GET "$topic"
echo
kubectl wait pubsubtopic/orders --for=condition=Ready --timeout=1m >/dev/null
show kubectl events --for pubsubtopic/orders

say "Delete the objects, and with them the cloud resources"
show kubectl delete -f examples/ --timeout=5m || fail "not everything was deleted"
left=$(cloud GET _resources)
[ "$left" = "[]" ] || fail "still in the cloud: $left"
echo "The cloud is empty."
