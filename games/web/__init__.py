"""What pages, the admin and the features share: who asks, forms, links and downloads."""
