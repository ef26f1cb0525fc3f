- id: deploy-build-fails
  kind: site
  symptom: wrangler deploy stops in the custom build
  also: [deploy fails, deployment, publish, Cloudflare, false claim]
  cause: The command builds the site before it publishes. A program is missing, or the content has an error or a false claim.
  risk: no
  data: Nothing is published. The site that is live does not change.
  steps:
    - Read the lines above the error of wrangler. They give the file and the line.
    - If a command is not found, install it and put it on your `PATH`.
    - Type `npx wrangler deploy --dry-run` to test the build. This command publishes nothing.
  see: [publish-the-pages]

- id: deploy-not-signed-in
  kind: site
  symptom: wrangler deploy asks for CLOUDFLARE_API_TOKEN
  also: [deployment, non-interactive, CI, login, authentication]
  cause: Wrangler is not signed in to Cloudflare, and it has no terminal in which to ask you.
  risk: no
  data: Nothing is published.
  steps:
    - On your computer, type `npx wrangler login`.
    - In a CI job, set `CLOUDFLARE_API_TOKEN` and `CLOUDFLARE_ACCOUNT_ID` as secrets of the job.
  see: [publish-the-pages]

- id: deploy-domain-refused
  kind: site
  symptom: wrangler deploy cannot add the custom domain
  also: [deployment, could not find zone, DNS records that conflict, CNAME, routes]
  cause: The domain is not active in your Cloudflare account, or the host name has a DNS record already [@cloudflare-custom-domains].
  risk: no
  steps:
    - Add the domain to the account that you deploy to. Wait until it is active.
    - If the host name has a record that a different service uses, put a new host name in `routes`.
    - Type `npx wrangler deploy` again.
  see: [let-readers-sign-in]

- id: deploy-notes-gone
  kind: site
  symptom: After a deployment, a reader who signs in on a new device has no notes
  also: [rename, name, Durable Object, empty, lost]
  cause: The `name` in `wrangler.jsonc` changed. That makes a second Worker, which has its own storage.
  risk: maybe
  data: The first Worker keeps the notes until you delete it. Each browser that synced also has a copy.
  steps:
    - Do not delete the first Worker.
    - To use its notes again, set `name` to the first name, and deploy.
    - To keep the new name, tell each reader to open the site on a device that has the notes. The browser uploads them again.
  see: [let-readers-sign-in]
