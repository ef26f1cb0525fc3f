- id: notes-on-this-device
  kind: site
  symptom: The Notes panel shows "On this device"
  also: [not signed in, signed out, offline, session ended, sync]
  cause: You are not signed in, your session ended, or the browser cannot reach the server. The line below the label tells you which.
  risk: maybe
  data: Your latest changes are only in this browser. You lose them if you clear its data.
  steps:
    - If the panel shows **Sign in to sync**, select it.
    - If the panel shows **Try again**, connect to the network. The sync then starts again.
    - If you cannot sync now, select **Export JSON** to make a backup.
  see: [sync-notes]

- id: notes-sign-in-failed
  kind: site
  symptom: The Notes panel shows "Sign-in failed"
  also: ["401", Access, token, issuer, audience, AUD, login]
  cause: The Worker did not get a valid token from Cloudflare Access. The panel shows the reason that the Worker gave.
  risk: no
  data: The notes stay in this browser.
  steps:
    - If the reason is "not configured", set `ACCESS_ISSUER` and `ACCESS_AUD` in `wrangler.jsonc`. Then deploy again.
    - If the reason is "no token", make sure that an Access application protects `api/*` on the domain that you opened.
    - If the reason names the issuer or the keys, set `ACCESS_ISSUER` to your team domain, with `https://`.
    - If the reason names the audience, copy the AUD tag again. A new application has a new tag.
    - If Access shows its own error page, ask the owner of the site to add you to the policy.
  see: [let-readers-sign-in]

- id: notes-unanchored
  kind: site
  symptom: A highlight is gone, and the panel lists its note as unanchored
  also: [orphan, annotation, moved, quote]
  cause: A new edition removed or rewrote the text, or more than one place now looks like it.
  risk: no
  data: The note keeps its text and its old quote.
  steps:
    - Select **Attach again** below the note.
    - Select the new text, then select **Attach here**.
  see: [attach-again]

- id: notes-two-texts
  kind: site
  symptom: A note has two texts, or a deleted note comes back
  also: [conflict, also written elsewhere, duplicate]
  cause: Two devices or tabs changed the note before they synced. The site does not delete words that you did not see.
  risk: no
  steps:
    - Open the note, and read the two texts.
    - Delete the text that you do not want, or delete the note again.
  see: [sync-notes]

- id: notes-missing
  kind: site
  symptom: My notes are not in the panel
  also: [lost, empty, another account, domain]
  cause: A different account is signed in, or you made the notes signed out in a different browser or at a different address.
  risk: maybe
  data: Notes that never synced are only in the browser that made them, at the address where you made them.
  steps:
    - Read the account name in the panel. If it is not yours, select **Sign out**, then sign in again.
    - Open the site in the first browser, at the first address. Sign in there, or select **Export JSON**.
    - If you exported the notes, select **Import** in this browser.
  see: [export-notes, sync-notes]

- id: notes-not-synced
  kind: site
  symptom: A note shows "Not synced"
  also: ["413", "422", too long, limit]
  cause: The note is larger than 64 KiB, or your account has 10,000 notes.
  risk: maybe
  data: The change is only in this browser. Your other notes continue to sync.
  steps:
    - If the note is too long, move some of its text to a second note.
    - If the account is full, export your notes. Then delete those that you do not use.
  see: [export-notes]

- id: notes-cannot-save
  kind: site
  symptom: A note shows "Not saved", or the panel shows "Cannot save"
  also: [quota, storage, IndexedDB, private window]
  cause: The storage of the browser is full or blocked, or a newer edition of the site is open in a different tab.
  risk: yes
  data: The text that you typed last is not saved.
  steps:
    - Copy the text of the open note.
    - Let the site keep data in the settings of the browser, and make space on the disk.
    - Load the page again, and paste the text.
