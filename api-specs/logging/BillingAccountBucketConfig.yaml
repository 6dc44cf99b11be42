# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BillingAccountBucketConfig
shape: BucketConfig
arguments: {collection: billingAccounts, attribute: billing_account, owner: billing account}
