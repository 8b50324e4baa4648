format: 1
resources:
  policies:
    name: ${path | numbered}
    alwaysShown: [enforce, allowAll, denyAll]
    # A mask's paths start at the request, not at the policy.
    tolerate: [policy.spec, policy.dryRunSpec]
    before:
      update:
        - {unset: [spec, dryRunSpec], set: {spec: "${request.spec}", dryRunSpec: "${request.dryRunSpec}"}}
  customConstraints:
    wholeUpdate: true
