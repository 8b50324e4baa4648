format: 1
lifecycle: []
notServed: {}
