format: 1
resources:
  keys:
    name: ${path | numbered}
    created: {_secret: "AIza${35 | hex}"}
    methods:
      getKeyString:
        - reply: {keyString: "${self._secret}"}
