- id: cloudflare-custom-domains
  title: Custom Domains
  publisher: Cloudflare
  url: https://developers.cloudflare.com/workers/configuration/routing/custom-domains/
  note: Read in the source repository of the documentation.
- id: cloudflare-access-paths
  title: Application paths
  publisher: Cloudflare
  url: https://developers.cloudflare.com/cloudflare-one/access-controls/policies/app-paths/
  note: Read in the source repository of the documentation.
- id: cloudflare-access-tokens
  title: Validate JWTs
  publisher: Cloudflare
  url: https://developers.cloudflare.com/cloudflare-one/access-controls/applications/http-apps/authorization-cookie/validating-json/
