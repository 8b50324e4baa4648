format: 1
resources:
  storedInfoTypes:
    # An update's mask is relative to the request's config.
    tolerate: [displayName, description, regex, dictionary, largeCustomDictionary]
    computed:
      currentVersion: {config: "${request.config}", state: READY}
