#!/bin/sh
# Writes the chart and the plain manifests of one version into a folder:
#   scripts/package.sh 0.2.0 bin/release
set -eu
version=${1:?give a version, such as 0.2.0} out=${2:?give a folder}
deploy=$(dirname "$0")/../deploy

mkdir -p "$out"
rm -f "$out"/pontoon-*.tgz
helm package "$deploy/chart" --version "$version" --app-version "v$version" --destination "$out"
sed "s|\(image: \"[^:]*\):.*\"|\1:v$version\"|" "$deploy/pontoon.yaml" > "$out/pontoon.yaml"
