format: 1
resources:
  serviceAccounts:
    methods:
      generateAccessToken:
        - reply:
            accessToken: ${id | token}
            expireTime: ${request.lifetime | or '3600s' | fromNow}
