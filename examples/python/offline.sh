#!/bin/sh
# Runs a command in a network that has only loopback, with a home of its own. Needs Linux, `unshare` and `ip`.
#
# Ray asks cloud metadata addresses when it starts, even with its dashboard and usage statistics off, unless it finds
# ~/ray_bootstrap_config.yaml. If the network cannot be made, the command does not run.
set -eu

[ $# -gt 0 ] || { echo "usage: $0 COMMAND [ARGUMENT...]" >&2; exit 2; }

# Ray's sockets go in here too, and the path of a socket must be short.
home=$(mktemp -d /tmp/stb.XXXXXX)
trap 'rm -rf "$home"' EXIT
trap 'exit 130' INT TERM
echo '{}' >"$home/ray_bootstrap_config.yaml"

[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
# Told that it is no part of a cluster, Ray takes the loopback address for its own.
HOME=$home RAY_TMPDIR=$home RAY_ADDRESS=local RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0 RAY_USAGE_STATS_ENABLED=0 \
	unshare --net $as_root sh -ec 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up; exec "$@"' sh "$@"
